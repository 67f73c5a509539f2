"""The speed code behind growing and pruning. It changes no result, only the time taken.

- A depth at a time (frontier): in a small node a numpy call costs more than its sums,
  so the nodes of a depth share each call. Their rows lie in one array, node by node (segments).
- Sort once (regrouping): a stable partition keeps every numeric column sorted in each child.
- Stay in the cache (level): columns go in blocks, and a long level is cut between nodes.
- One term a row (tallies, sweep): moving a threshold past a row changes one class's term, so one
  running sum scores every threshold, however many classes there are. The sums are whole numbers.
- Skip what cannot be (cuts, categories): where most values repeat, only true cuts are scored;
  where most categories are absent from most nodes, only those that occur are counted.
- Changes, not trees (trials): pruning keeps each dev row's answer and adds what a node changes.
"""
