"""The solo game as text and pictures, for the advisor (real table) and the simulator (board in chat)."""
