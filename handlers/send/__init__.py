"""The ways out: answers, the outbox and the audit trail."""
