"""Writing and reading fights: the referee, history, review and import."""
