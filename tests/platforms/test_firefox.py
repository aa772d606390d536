"""The page in Firefox. `.ci/platforms` sets it up."""

import shutil

import pytest
from support.driver import WIN

pytestmark = pytest.mark.platforms


@pytest.fixture
def firefox():
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    options.set_preference("intl.accept_languages", "zh-CN")
    service = webdriver.FirefoxService(shutil.which("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        driver.implicitly_wait(60)
        yield driver


@pytest.mark.parametrize("where", ["served", "file"])
def test_a_win_by_mouse_and_keyboard_that_outlasts_a_reload(firefox, server, single_file, where):
    from selenium.webdriver import ActionChains, Keys

    firefox.get(server.address if where == "served" else single_file.as_uri())
    for name in ("a1", "e2", "h3", "f4"):
        firefox.find_element("css selector", f".ready [data-square={name}]").click()
    ActionChains(firefox).send_keys("".join(line + Keys.ENTER for line in WIN[4:])).perform()
    firefox.find_element("css selector", ".winner")
    assert "恭喜你过关，总得分：100" in firefox.find_element("id", "messages").text
    firefox.refresh()
    firefox.find_element("css selector", ".ready .winner")
    assert "发现一类新解" in firefox.find_element("id", "messages").text
