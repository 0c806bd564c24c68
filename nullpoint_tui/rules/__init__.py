"""Pure game logic. Dice are passed in, and nothing here touches a file or a screen."""
