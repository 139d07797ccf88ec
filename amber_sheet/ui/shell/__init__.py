"""The frame of the window: menus, outline, navigation, theme and start screen."""
