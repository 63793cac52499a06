"""The simulator's window: the only part of the package that needs pygame."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")  # or Windows blurs the panel
os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
# Or Linux desktops name the window for the script that opened it, such as __main__.py.
os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "pocket-patience")
os.environ.setdefault("SDL_VIDEO_WAYLAND_WMCLASS", "pocket-patience")
