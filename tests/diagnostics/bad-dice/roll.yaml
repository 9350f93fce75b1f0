battle: {attackers: [4 infantry], defenders: [1 guns]}
dice: [six]
