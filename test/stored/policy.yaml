format: 1
strict: false
figures:
  ceiling: 30
  tableSize: 2
openPoints:
  registering:
    logs-in: warn
weights:
  criteria: { protocol: 80, solo: 0, group: 0, concurrency: 0 }
  clauses:
    login.password: 4.5
without:
  - connection.greeting
  - reply.*
  - command.*
  - register.*
  - login.user
  - login.order
  - login.required
  - message.*
  - quit.*
  - solo.*
  - group.*
  - capacity.*
  - concurrency.*
  - server.*
