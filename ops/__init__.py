"""What an operator uses: the `samesuit` command, serving, health, backups and upkeep."""
