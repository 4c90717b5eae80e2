"""The use cases: each opens a transaction, asks the rules, and commits."""
