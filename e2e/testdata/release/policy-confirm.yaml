version: 1
allow:
  - shop.test
confirm-writes: true
