"""The promises that the tests of every language check, and the texts that they try."""
