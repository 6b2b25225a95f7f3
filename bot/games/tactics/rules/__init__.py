"""The 2GM Tactics solo AI: the cards and decisions that the advisor (real table) and the simulator (chat) share."""
