"""What the table sees and what each button does. No I/O: time and services are passed in."""
