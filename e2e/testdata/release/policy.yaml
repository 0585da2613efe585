version: 1
allow: [shop.test, "*.shop.test", "localhost:3000"]
resources: [cdn.test]
read-only: true
confirm-writes: false
writable: ["https://shop.test/api/search**"]
secrets:
  SHOP_PASSWORD: [shop.test, login.shop.test]
