"""What a site allows, and when its policies stop a job."""
