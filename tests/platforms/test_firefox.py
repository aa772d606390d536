"""The page in Firefox. `.ci/platforms` sets it up."""

import shutil

import pytest
from support.driver import WIN, records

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


def test_a_win_by_mouse_and_keyboard(firefox, server):
    from selenium.webdriver import ActionChains, Keys

    firefox.get(server.address)
    for name in ("a1", "e2", "h3", "f4"):
        firefox.find_element("css selector", f".ready [data-square={name}]").click()
    ActionChains(firefox).send_keys("".join(line + Keys.ENTER for line in WIN[4:])).perform()
    firefox.find_element("css selector", ".winner")
    assert "恭喜你过关，总得分：100" in firefox.find_element("id", "messages").text
    assert records()["bests"][0]["score"] == 100
