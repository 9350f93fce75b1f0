# For `naval_patrol`: six Japanese carriers raid Cairns, as in the first example of play. The book does not say how far
# they sailed, and any distance within their range will do.
turn: summer 1942
patrol:
  name: Japanese task force
  ships: [18 x japanese fleet, 6 x japanese cv]
  air: [18 x japanese elite]
  distance: 10
bases:
  - name: Cairns
    distance: 3
    features: [objective]
    ships: [6 x australian fleet]
    air: [2 x australian army]
