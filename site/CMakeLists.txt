# clausetrace
