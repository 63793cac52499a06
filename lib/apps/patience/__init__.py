"""The app that plays every rule file in games/."""
