"""Seven Marks: the site that runs Texas 42 club nights, leagues and tournaments."""
