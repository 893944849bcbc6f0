"""What Moodle, Canvas and Gradescope take back: marks, feedback, and an autograder."""
