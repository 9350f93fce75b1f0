format: 1
name: world-at-war
title: "A World at War: sequence-of-play cards"
credit: >-
  A World at War is published by GMT Games. This encoding follows seven unofficial sequence-of-play cards for it,
  which name no author or edition.
  It is itself unofficial. Its ids are its own and its readings are model-labelled: check them against your copy of
  the rules.

sections:
  - {id: YS, title: Year Start}
  - {id: MC, title: Murmansk Convoys}
  - {id: NI, title: Naval Interception}
  - {id: NC, title: Naval Combat}
  - {id: PA, title: Patrols}
  - {id: RA, title: Raiders}
  - {id: SB, title: Strategic Bombing}

play_aids:
  - {procedure: year_start, notes: [YS.2, YS.3, YS.4, YS.5, YS.6]}
  - {procedure: murmansk_convoy, notes: [MC.2, MC.3, MC.4, MC.5, MC.6, MC.7, MC.8]}
  - {procedure: naval_interception, notes: [NI.2, NI.3, NI.4, NI.5, NI.6, NI.7, NI.9, NI.10]}
  - {procedure: naval_combat, notes: [NC.2, NC.3, NC.4, NI.9]}
  - {procedure: patrol, notes: [PA.2, PA.3, PA.4, PA.5]}
  - {procedure: raiders, notes: [RA.2, RA.3, RA.4, NC.4]}
  - {procedure: strategic_bombing, notes: [SB.2, SB.3, SB.4, SB.5, SB.6, SB.7, SB.8, SB.9, SB.10]}
