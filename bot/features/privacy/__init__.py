"""/mydata: exporting and deleting what is held about a person."""
