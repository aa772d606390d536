"""Boards, search trees and worksheets as SVG and HTML."""
