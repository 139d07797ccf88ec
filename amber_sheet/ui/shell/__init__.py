"""The frame of the window: menus, navigation, theme and start screen."""
