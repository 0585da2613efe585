- topic: Servers
  cases:
    - name: all of a worker's requests complete
      page: <script>new Worker("/w.js").onmessage = () => { document.title = "done" }</script>
      files: {/w.js: '(async () => { for (let i = 0; i < 40; i++) await fetch("/w.js?" + i); postMessage("") })()'}
      steps: |
        expect --timeout 30000 title done
