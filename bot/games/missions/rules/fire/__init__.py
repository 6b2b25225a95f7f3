"""Shooting and tests. The pack does not hold these rules, so all of them are ours, from public accounts."""
