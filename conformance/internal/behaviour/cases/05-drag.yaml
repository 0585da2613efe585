- topic: Drag
  cases:
    - name: a mouse drag is trusted input
      page: |
        <style>div { width: 100px; height: 50px; margin: 9px; border: 1px solid }</style><p id="log"></p>
        <div id="knob" onmousedown="held = true; event.preventDefault()"></div><div id="slot" onmouseup="log.textContent = held && event.isTrusted && 'moved'"></div>
      steps: |
        drag #knob #slot
        get text #log
        > moved
    - name: an HTML drag carries its data far down the page
      page: |
        <style>div { width: 100px; height: 50px; margin: 9px; border: 1px solid }</style><p id="log"></p>
        <div id="card" draggable="true" ondragstart="event.dataTransfer.setData('text/plain', 'card')" ondragend="log.textContent += ' ended'"><b>Card</b></div>
        <div id="pile" style="margin-top: 2000px" ondragover="return false" ondrop="log.textContent = event.dataTransfer.getData('text/plain'); return false"></div>
      steps: |
        drag "#card b" #pile
        get text #log
        > card ended
    - name: a list that follows the mouse once a frame
      page: |
        <div id="todo" style="float:left;width:200px;height:200px;background:#eee"><div id="card" style="padding:20px;background:#fc8;user-select:none">Card</div></div>
        <div id="done" style="float:left;margin-left:200px;width:200px;height:200px;background:#cfc">Done</div><p id="out" style="clear:both">idle</p>
        <script>
        // As sortable-list libraries do: the move that passes 5px only lifts the card, and later moves are handled once a frame.
        let start, lifted, over;
        card.onmousedown = e => { e.preventDefault(); start = e };
        onmousemove = e => {
          if (!start) return;
          if (!lifted) { lifted = Math.hypot(e.clientX - start.clientX, e.clientY - start.clientY) > 5; return }
          requestAnimationFrame(() => { const r = done.getBoundingClientRect(); over = e.clientX > r.left && e.clientX < r.right ? 'done' : 'nothing' });
        };
        onmouseup = () => { out.textContent = lifted ? 'dropped on ' + (over || 'nothing') : 'never lifted'; start = null };
        </script>
      repeat: 10
      steps: |
        open /
        drag #card #done
        expect text #out "dropped on done"
    - name: an HTML drag sends its events in order, and no click
      page: |
        <p id="card" draggable="true">Card</p><p id="pile" style="height: 100px">Pile</p>
        <script>
          let last;
          for (const type of ["dragstart", "dragenter", "dragover", "drop", "dragend", "click"])
            addEventListener(type, (e) => {
              if (e.target === pile && type !== "click") e.preventDefault();
              if (type !== last && (e.target === pile || !/enter|over/.test(type))) say((last = type));
            });
        </script>
      steps: |
        drag #card #pile
        hover #card
        expect title "dragstart dragenter dragover drop dragend"
    - name: the source learns the effect of its drop
      page: |
        <p id="card" draggable="true" ondragstart="event.dataTransfer.setData('text/plain', 'x'); event.dataTransfer.effectAllowed = 'move'"
          ondragend="say(event.dataTransfer.dropEffect)">Card</p>
        <p id="pile" ondragover="say.allowed = event.dataTransfer.effectAllowed; event.dataTransfer.dropEffect = 'move'; return false" ondrop="say(say.allowed); return false">Pile</p>
      steps: |
        drag #card #pile
        expect title "move move"
    - name: a target that refuses the effect gets no drop
      page: |
        <p id="card" draggable="true" ondragstart="event.dataTransfer.effectAllowed = 'copy'" ondragend="say('ended', event.dataTransfer.dropEffect)">Card</p>
        <p id="pile" ondragover="event.dataTransfer.dropEffect = 'move'; return false" ondrop="say('dropped')">Pile</p>
      steps: |
        drag #card #pile
        expect title "ended none"
    - name: a link and an image carry their addresses
      page: |
        <a href="/mug">Mug</a> <img src="/mug.svg" width="40" height="40">
        <p ondragover="return false" ondrop="say(event.dataTransfer.getData('text/uri-list')); return false">Basket</p>
      files: {/mug.svg: '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><circle r="30"/></svg>'}
      steps: |
        drag a p
        drag img p
        expect title "${site}/mug ${site}/mug.svg"
    - name: a drop zone that shows only during the drag
      page: |
        <p id="card" draggable="true" ondragstart="setTimeout(() => bin.hidden = false)">Card</p>
        <p id="bin" hidden ondragover="return false" ondrop="say('binned'); return false">Bin</p>
      steps: |
        drag #card #bin
        expect title binned
    - name: a drop zone that is made only during the drag
      page: |
        <p id="card" draggable="true" ondragstart="setTimeout(() => zone.innerHTML = '<p id=bin>Bin</p>')">Card</p>
        <div id="zone" ondragover="return false" ondrop="say('binned'); return false"></div>
      steps: |
        drag #card #bin
        expect title binned
    - name: the button is down for each move of a mouse drag
      page: |
        <p id="knob" onpointerdown="setPointerCapture(event.pointerId); event.preventDefault(); onpointermove = (e) => seen.add(e.buttons)"
          onpointerup="say([...seen], document.elementFromPoint(event.x, event.y).id)">Knob</p>
        <p id="stop" style="margin-top: 200px">Stop</p><script>const seen = new Set()</script>
      steps: |
        drag #knob #stop
        expect title "1 stop"
    - name: a slider's thumb follows the mouse
      page: '<input type="range" style="width: 300px" onchange="say(value)"><b id="end">Most</b>'
      steps: |
        drag input #end
        expect title 100
    - name: both kinds of drag inside another site's frame
      page: '<iframe src="${other}/board" style="margin: 60px" height="300"></iframe>'
      files:
        /board: |
          <p id="card" draggable="true">Card</p><p id="knob" onmousedown="held = true; return false">Knob</p>
          <p id="pile" ondragover="return false" ondrop="out.append('dropped'); return false" onmouseup="window.held && out.append(' moved')">Pile</p><p id="out"></p>
      steps: |
        drag #card #pile
        drag #knob #pile
        expect text #out "dropped moved"
    - name: an HTML drag from the page into its frame
      page: <p id="block" draggable="true" ondragstart="event.dataTransfer.setData('text/plain', 'block')">Block</p><iframe src="/canvas"></iframe>
      files: {/canvas: '<p id="canvas" ondragover="return false" ondrop="textContent = event.dataTransfer.getData(''text/plain''); return false">Empty</p>'}
      steps: |
        drag #block #canvas
        expect text #canvas block
    - name: an HTML drag keeps its data from another site's frame
      page: <p id="block" draggable="true" ondragend="say(event.dataTransfer.dropEffect)">Block</p><iframe src="${other}/canvas"></iframe>
      files: {/canvas: '<p id="canvas" ondragover="return false" ondrop="textContent = ''Taken''">Empty</p>'}
      steps: |
        drag #block #canvas
        ! STEP_FAILED another origin
        expect title none
        expect text #canvas Empty
    - name: a drag that finds no target is no click, and holds up none
      page: <p onclick="say('clicked')">Card</p>
      steps: |
        drag p #nowhere
        ! TIMEOUT nothing matches #nowhere
        click p
        expect title clicked
