format: 1
name: world-at-war
title: "A World at War: sequence-of-play cards"
credit: >-
  A World at War is designed by Bruce Harper and published by GMT Games. This encoding follows seven unofficial
  sequence-of-play cards, and is itself unofficial. Its ids are its own and its readings are model-labelled: check them
  against your copy of the rules.

sections:
  - {id: YS, title: Year Start}
  - {id: MC, title: Murmansk Convoys}
  - {id: NI, title: Naval Interception}
  - {id: NC, title: Naval Combat}
  - {id: PA, title: Patrols}
  - {id: RA, title: Raiders}
  - {id: SB, title: Strategic Bombing}
