"""Every page, API route, MCP tool, admin page and command, timed and in one table, worst first.

python -m benchmarks.everything [--sizes 20000 1000000] [--data FOLDER] [--only TEXT] [--repeats N]

Requests go one at a time to a real `jobcache up`, with seeded and varied inputs, after one that is not timed. A slow
row gets fewer repeats, and the p95 of a few requests is close to the slowest. Commands run while Postgres is up and
nothing else is. Queries are counted in process: on 12 roles with two tracked jobs, and on the largest size with 2,000.
They count as growing if one statement is sent at least three times more, since a branch or a cache adds only others.
The exit status is 1 if something has no recipe, or answers as it should not.

What is synthetic:
- The roles are those of `benchmarks.market_data`, recombined from the real ads, with a third as many closed ones.
- Each role has one ad, which holds the raw ad and the reading of a real ad with the role's title, or for a closed role
  of the shortest real ad. So its text, place and employer differ from the card.
  One ad in 50 has a revision, which equals it.
- No role is merged, and the loaded ads have no merge keys, so an imported ad is compared with none of them.
- The publication log has a batch for each 500 roles. The 3,000 boards, their 30 runs each, the employer searches and
  the lane's receipts are made up. No board is due, and whatever is fetched comes from the tests' simulator.
- The workspace and the saved views are made through the API, but the roles that alerts found are inserted. Writes go
  to an imported copy of the workspace, which is deleted afterwards.
"""
