"""What every part of the referee uses. It knows no subject."""
