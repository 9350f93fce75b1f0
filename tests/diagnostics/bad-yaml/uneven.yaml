battle:
    attackers: [4 infantry]
  terrain: woods
