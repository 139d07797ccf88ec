"""Holds the frame of the window: menus, navigation, theme and start screen."""
