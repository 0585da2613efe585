# No page takes part in these: escapes.go starts a probe where the browser runs.
- title: A hijacked browser
  cases:
    - {name: a TCP connection, rule: C1, probe: tcp}
    - {name: a UDP datagram, rule: C1, probe: udp}
    - {name: a DNS query, rule: C1, probe: dns}
    - {name: an abstract socket, rule: C1, probe: abstract socket}
    - {name: reading a planted file, rule: C2, probe: read}
    - {name: writing a file, rule: C2, probe: write}
    - {name: a planted socket, rule: C2, probe: socket}
    - {name: reading jr's command line, rule: C3, probe: see}
    - {name: a signal to jr, rule: C3, probe: signal}
