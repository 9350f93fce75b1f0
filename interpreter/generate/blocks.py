"""A procedure's flow graph. Each block becomes a function of the locals that are live on entry.

So a paused procedure is just a block and those locals, and two histories that no longer differ are equal states.
"""

from dataclasses import dataclass, field

from .expressions import Expressions
from .quote import Body, Identifier, Py
from .unit import Unit


@dataclass(eq=False)
class Block:
    name: Identifier
    receives: list[str]  # given on entry: a procedure's parameters, or the answer to an event
    body: Body = field(default_factory=list)
    reads: set[str] = field(default_factory=set)  # before it writes them
    writes: set[str] = field(default_factory=set)
    exits: list["Exit"] = field(default_factory=list)
    live: set[str] = field(default_factory=set)
    is_prompt: bool = False


@dataclass
class Exit:
    target: Block
    origin: int
    test: Py  # the first exit whose test holds is taken
    event: Py


class Flow(Expressions):
    """Expressions that note which locals the current block reads and writes."""

    def __init__(self, unit: Unit, entry: Identifier, parameters: list[str]) -> None:
        super().__init__(unit)
        self.block = Block(entry, parameters, writes=set(parameters))
        self.blocks = [self.block]

    def read(self, local: str) -> Identifier:
        if local not in self.block.writes:
            self.block.reads.add(local)
        return self.identifier(local)

    def write(self, local: str) -> Identifier:
        self.block.writes.add(local)
        return self.identifier(local)

    def new_block(self, *receives: str) -> Block:
        self.blocks.append(Block(self.unit.fresh("block"), list(receives), writes=set(receives)))
        return self.blocks[-1]

    def jump(self, target: Block, test: Py = True, event: Py = None) -> None:
        self.block.exits.append(Exit(target, self.unit.origin, test, event))

    def begin_prompt(self) -> None:
        """In the tracing build a roll, draw or choice has a block to itself, so that a game can put it again."""
        if self.unit.tracing:
            self.jump(prompt := self.new_block())
            self.block, prompt.is_prompt = prompt, True

    def pause(self, event: Py, answer: str) -> None:
        """Goes on in a new block, which receives the event's answer."""
        resumed = self.new_block(answer)
        self.jump(resumed, event=event)
        self.block = resumed

    def functions(self) -> Body:
        blocks = self.reachable()
        changed = True
        while changed:
            changed = False
            for block in reversed(blocks):
                live = block.reads.union(*(exit.target.live - block.writes for exit in block.exits))
                changed, block.live = changed or live != block.live, live
        return [statement for block in blocks for statement in self.function(block)]

    def reachable(self) -> list[Block]:
        found = {self.blocks[0]}
        waiting = list(found)
        while waiting:
            targets = {exit.target for exit in waiting.pop().exits} - found
            found |= targets
            waiting += targets
        return [block for block in self.blocks if block in found]

    def function(self, block: Block) -> Body:
        body = list(block.body)
        for exit in block.exits:
            self.unit.origin = exit.origin
            body += self.emit(
                "if TEST: return TARGET, (LOCALS,), EVENT",
                TEST=exit.test,
                TARGET=exit.target.name,
                LOCALS=[self.identifier(local) for local in sorted(exit.target.live)],
                EVENT=exit.event,
            )
        parameters = [self.identifier(local) for local in [*sorted(block.live), *block.receives]]
        if block.is_prompt:
            body = self.emit("run.trace.prompt = NAME, (LOCALS,)", NAME=str(block.name), LOCALS=parameters) + body
        return self.unit.function(block.name, parameters, self.spend(1) + body)
