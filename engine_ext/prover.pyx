"""Proves who wins a Blocus position. `docs/proofs.md` says why what it leaves out is safe."""

from libc.stdint cimport int16_t, uint64_t

from engine_ext.grid cimport around, by_room, survey
from engine_ext.machine cimport Bits, allocate, bit, count, deallocate, is_set, lowest, now
from engine_ext.network cimport Accumulator, Layers
from engine_ext.proofs cimport (
    ANY_TILES, WAYS, Archive, Case, Failure, Kept, Proof, keep, locate, recall
)
from engine_ext.race cimport Races, Reason, hunt, run
from engine_ext.rules cimport (
    DISTINCT_MOVES, MAX_MOVES, NO_MOVE, Candidate, Game, Move, Rules, State
)
from engine_ext.selection cimport LANES, TAKEN, take_best

cdef enum:
    CLOCK_INTERVAL = 64
    # Effort bounds the attacker's choices, and never the defender's.
    TURN = 2            # What the likeliest turn costs.
    RATING_A_UNIT = 100  # One more for each so much that a turn is rated below it,
    SCORE_A_UNIT = 200   # and for each so much that the evaluation is short of `SURE`,
    SURE = 600
    MOST_DOUBT = 1000    # counted up to this.
    ALL_OUT = 1000      # With this effort, both sides try every turn.
    FEW_CELLS = 9       # They do once the pawns can reach no more than these.
    ADVISED = 4         # From this effort on, the policy chooses the first defence to try.
    SHORT_RACE = 2      # In turns. One so short costs less than a look in the archive.
    LONG_RACE = 6

cdef struct Work:
    const Rules* rules
    const Layers* layers
    Accumulator last
    Archive archive
    Races races
    uint64_t nodes, max_nodes
    double deadline
    const unsigned char* stop
    bint stopped
    const State* root  # It gets no short cut, since its move is wanted.
    Move move          # The last turn tried in the last position proved.

# What a turn is proved to be, for the side that plays it.
cdef enum Result:
    LOST
    OPEN
    WON

# A position whose turns are being tried.
cdef struct Trial:
    Case case
    Bits steps[8]
    Bits todo[8]     # For each step, the condemnations that no answer meets yet.
    bint general[8]  # And whether some answer would meet that of a cell which is not there.
    int size
    Proof loss       # What the answers so far rest on.
    Move move        # The last one tried.


cdef inline bint traps(const State* board, Bits steps, Proof* proof) noexcept nogil:
    """Say whether the mover wins at once: its step and its condemnation can take one exit each."""
    cdef Bits exits = around(board.foe) & board.tiles, step = steps & exits
    cdef Bits others = exits & (exits - 1)
    if others & (others - 1) or (others and not step):
        return False
    step = step if step else steps
    proof[0] = Proof(step & -step, around(board.foe) & ~board.tiles, 0, ANY_TILES, 1, True)
    return True


cdef bint is_race(Races* races, const State* board, int turns, Proof* proof) noexcept nogil:
    """Say whether one side can trap the other while keeping to cells out of that fight."""
    cdef Reason hunted, running
    cdef int steps
    for steps in range(2, turns + 1):
        if not run(races, board.own, board.tiles, steps, &hunted):
            if not hunt(races, board.foe, board.tiles & ~hunted.cells, steps - 1, &running):
                return False
            proof[0] = Proof(running.cells, hunted.walls, 0, ANY_TILES, 2 * steps - 2, False)
            return True
        if not hunt(races, board.foe, board.tiles, steps, &hunted):
            if not run(races, board.own, board.tiles & ~hunted.cells, steps, &running):
                return False
            proof[0] = Proof(running.cells, hunted.walls, 0, ANY_TILES, 2 * steps - 1, True)
            return True
    return False


cdef bint decide(
    Work* work, const State* board, int tiles, int effort, bint attacking, Proof* proof
) noexcept nogil:
    """Try to prove that the mover wins, if it is `attacking`, or else that it loses.

    Say whether there is a proof, which may turn out to be of the opposite.
    """
    cdef Bits steps = around(board.own) & board.tiles & ~board.foe
    cdef Trial trial
    if not steps:
        proof[0] = Proof(0, around(board.own) & ~board.tiles, 0, ANY_TILES, 0, False)
        return True
    cdef bint inner = board != work.root
    if inner and traps(board, steps, proof):
        return True
    trial.case.board, trial.case.tiles = board, tiles
    trial.case.reached = survey(board, &trial.case.idle)
    locate(&work.archive, &trial.case)
    work.nodes += 1
    if work.nodes >= work.max_nodes or (
        work.nodes % CLOCK_INTERVAL == 0 and (is_set(work.stop) or now() >= work.deadline)
    ):
        work.stopped = True
    if inner and (is_race(&work.races, board, SHORT_RACE, proof) or recall(&trial.case, proof)):
        return True
    cdef Failure failure = trial.case.failure[0]
    if failure.check != trial.case.check + attacking:
        failure = Failure(trial.case.check + attacking, 0, NO_MOVE)
    if failure.effort > effort or work.stopped:
        return False
    if count(trial.case.reached) <= FEW_CELLS:
        effort = ALL_OUT
    cdef int turns = min(SHORT_RACE + 1 + effort // 3, <int>LONG_RACE)
    cdef bint proved = inner and is_race(&work.races, board, turns, proof)
    begin(&trial)
    if not proved:
        if attacking and effort < ALL_OUT:
            proved = attack(work, &trial, failure.effort, effort, proof)
        else:
            proved = defend(work, &trial, failure.defence, effort, proof)
    if proved:
        keep(&trial.case, proof)
        work.move = trial.move
    elif not work.stopped:
        trial.case.failure[0] = Failure(failure.check, effort + 1, trial.move)
    return proved


cdef inline void begin(Trial* trial) noexcept nogil:
    """List the steps of a position, each with every condemnation to do."""
    cdef const State* board = trial.case.board
    cdef Bits near = around(board.own)
    cdef int i
    trial.size = by_room(near & board.tiles & ~board.foe, board.tiles, trial.steps)
    trial.loss, trial.move = Proof(0, near & ~board.tiles, 0, ANY_TILES, 0, False), NO_MOVE
    for i in range(trial.size):
        trial.todo[i], trial.general[i] = board.tiles & ~board.foe & ~trial.steps[i], False


cdef Result try_turn(
    Work* work, Trial* trial, Move move, int effort, bint attacking, Proof* proof
) noexcept nogil:
    """Try a turn, unless an answer already meets it. Only a win leaves its proof."""
    cdef const State* board = trial.case.board
    cdef Bits cell = bit(move >> 7)
    cdef State after = State(board.foe, bit(move & 127), board.tiles ^ cell, 0, 0, 0)
    cdef int i = 0
    while trial.steps[i] != after.foe:
        i += 1
    if not trial.todo[i] & cell:
        return LOST
    trial.move = move
    if not decide(work, &after, trial.case.tiles - 1, effort, not attacking, proof):
        return OPEN
    if not proof.wins:
        # Where this cell is already gone, the winner needs another that it can do without.
        proof.needs |= after.foe
        proof[0] = Proof(
            proof.needs, proof.walls & ~cell, max(proof.least, count(proof.needs | after.own)) + 1,
            min(proof.most + 1, <int>ANY_TILES), proof.plies + 1, True,
        )
        return WON
    # An answer that does not rest on this cell being gone meets every other condemnation too,
    # but for those of the cells that it needs.
    trial.general[i] |= not proof.walls & cell
    trial.todo[i] &= ~cell if proof.walls & cell else proof.needs
    trial.loss = Proof(
        trial.loss.needs | proof.needs, trial.loss.walls | proof.walls & ~cell,
        max(trial.loss.least, proof.least + 1), min(trial.loss.most, proof.most + 1),
        max(trial.loss.plies, proof.plies + 1), False,
    )
    return LOST


cdef bint attack(Work* work, Trial* trial, int least, int effort, Proof* proof) noexcept nogil:
    """Look for a winning turn with ever more effort. The unlikelier a turn, the more it costs."""
    cdef const State* board = trial.case.board
    cdef Move moves[MAX_MOVES]
    cdef Candidate rated[MAX_MOVES]
    cdef int16_t priorities[MAX_MOVES]
    cdef int16_t order[MAX_MOVES]
    cdef int i, rating, cost, allowed, ranked = 0
    if effort < TURN:
        return False
    cdef int standing = work.rules.evaluate(work.layers, &work.last, board)
    cdef int toll = TURN + min(max(SURE - standing, 0), <int>MOST_DOUBT) // SCORE_A_UNIT
    if effort < toll:
        return False
    cdef int n, breadth = (effort - toll + 1) * RATING_A_UNIT
    n = work.rules.advise(work.layers, &work.last, board, DISTINCT_MOVES, breadth, moves, rated)
    for i in range(n):
        priorities[i] = rated[i].rating
    for i in range(LANES):
        priorities[n + i] = TAKEN
    allowed = effort - (effort - max(least, toll)) // TURN * TURN
    while allowed <= effort:
        for i in range(n):
            if i == ranked:
                order[i] = take_best(priorities, n, &rating)
                ranked += 1
            rating = rated[order[0]].rating - rated[order[i]].rating
            cost = toll + rating // RATING_A_UNIT + (i > 0)
            if cost > allowed or work.stopped:
                break
            if try_turn(work, trial, moves[order[i]], allowed - cost, True, proof) == WON:
                return True
        allowed += TURN
    return False


cdef bint defend(Work* work, Trial* trial, Move first, int effort, Proof* proof) noexcept nogil:
    """Answer every turn, or find one that wins. The first that stays open ends the attempt."""
    cdef const State* board = trial.case.board
    cdef Move moves[MAX_MOVES]
    cdef Candidate rated[MAX_MOVES]
    cdef Bits todo, near = around(board.foe)
    cdef Result result = LOST
    cdef int i
    if first == NO_MOVE and ADVISED <= effort < ALL_OUT:
        work.rules.advise(work.layers, &work.last, board, DISTINCT_MOVES, 0, moves, rated)
        first = moves[0]
    if work.rules.allows(board, first):
        result = try_turn(work, trial, first, effort, False, proof)
    for i in range(trial.size):
        while trial.todo[i] and result == LOST:
            # Waiting comes first: its answer is the likeliest to meet the other condemnations.
            todo = trial.todo[i] & trial.case.idle or trial.todo[i] & near or trial.todo[i]
            first = lowest(trial.steps[i]) | lowest(todo) << 7
            result = try_turn(work, trial, first, effort, False, proof)
    if result != LOST:
        return result == WON
    proof[0] = trial.loss
    for i in range(trial.size):
        if not trial.general[i]:  # Having to condemn is part of the loss: no cell may be added.
            proof.needs, proof.walls, proof.most = board.tiles, 0, trial.case.tiles
    return True


cdef class Prover:
    """Keeps its proofs from one position to the next, in so many megabytes."""

    cdef Work* work
    cdef Game game
    cdef size_t size

    def __cinit__(self, Game game not None, int megabytes):
        if not game.rules.classify or megabytes < 1:
            raise ValueError("the prover takes Blocus, and at least one megabyte")
        self.game, self.size = game, <size_t>megabytes << 20
        self.work = <Work*>allocate(sizeof(Work))
        cdef size_t buckets = self.size // (WAYS * (sizeof(Kept) + sizeof(Failure)))
        cdef Kept* proofs = <Kept*>allocate(self.size) if self.work else NULL
        if not proofs:
            raise MemoryError(f"no room for {megabytes} MB of proofs")
        self.work.rules, self.work.layers = &game.rules, game.network.layers
        self.work.archive = Archive(proofs, <Failure*>(proofs + WAYS * buckets), buckets)

    def __dealloc__(self):
        if self.work:
            deallocate(self.work.archive.proofs, self.size)
        deallocate(self.work, sizeof(Work))

    def prove(self, state, bytearray stop not None, *, uint64_t nodes, double seconds):
        """Return a bound on the plies left and the winning move, which is None in a lost position.

        Return None if a limit comes first. Another call then goes on from about there.
        """
        cdef State board = self.game.board(state)
        cdef Work* work = self.work
        cdef Proof proof
        cdef int effort = 0, tiles = count(board.tiles)
        cdef bint proved = False
        if not (board.own and board.foe and len(stop)):
            raise ValueError("a pawn is missing, or the stop flag")
        held = memoryview(stop)  # So that no other thread can resize it.
        work.stop, work.stopped, work.root = stop, False, &board
        work.nodes, work.max_nodes, work.deadline = 0, nodes, now() + seconds
        with nogil:
            while not (proved or work.stopped):
                effort += TURN
                proved = decide(work, &board, tiles, effort, True, &proof)
                proved = proved or decide(work, &board, tiles, effort, False, &proof)
        held.release()
        if proved:
            return proof.plies, self.game.text(work.move) if proof.wins else None
