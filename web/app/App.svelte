<h1>Human42</h1>
