# A hold that is part of a job's design. The bot finds it by running the job's own policy forward.

- id: hold-pauses-itself
  cause: paused
  title: paused by design
  values: {again: "on Mon 06:00 UTC (in 5 min)"}
  summary: "{{ id }} holds and releases itself by design, so nothing is wrong with it."
  advice: "Its own periodic_release frees it {{ again }}."
