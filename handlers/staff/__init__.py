"""Announcements, and the staff's views of users, machines and the bot's own work."""
