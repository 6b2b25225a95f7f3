"""The computer opponent. It plans from what its seat can see, and knows no Discord, store or clock."""
