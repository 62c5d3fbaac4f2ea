"""Where a hat and the Ghost may move. See diagrams.py for how to read the boards."""

from tests.games.mystery.diagrams import Diagram, ghost_reaches, hat_reaches


def test_a_step_goes_straight_or_diagonally():
    hat_reaches(1, """
        .  .* .* .* .
        .  .* .@ .* .
        .  .* .* .* .
    """)  # fmt: skip


def test_hats_leave_the_crest_and_go_round_it():
    hat_reaches(1, """
        .  .* .* .* .
        .  .* +@ .* .
        .  .* .* .* .
    """)  # fmt: skip
    hat_reaches(2, ".* .  .@ +  .  .")


def test_the_whole_roll_is_used_and_no_square_twice():
    hat_reaches(3, ".  .* .  .  .@ .  .  .* .")
    hat_reaches(2, """
        .@ .* .* .
        .* .* .* .
    """)  # fmt: skip


def test_a_passageway_has_no_room_to_waste_steps():
    hat_reaches(4, ":  :* :  :  :  :@ :  :  :  :* :")


def test_steps_can_be_wasted_on_the_floor_before_the_stairs():
    hat_reaches(4, """
        #  :* :* :  :  :
        #  =* #  #  #  #
        .* .  .* #  #  #
        .* .@ .* #  #  #
    """)  # fmt: skip


def test_upstairs_a_piece_a_gap_or_a_dead_end_stops_a_move():
    hat_reaches(9, ":  :2 :* :  :@ :  :* r  :")
    hat_reaches(9, ":* :  :  :@ :  :* :G :")


def test_downstairs_a_piece_does_not_excuse_the_rest_of_the_roll():
    hat_reaches(3, ".2 .  .@ .  .  .* .")


def test_with_no_route_of_full_length_the_longest_are_legal():
    hat_reaches(9, ".2 .  .@ .  .* .3")


def test_a_move_is_at_least_one_step():
    assert not Diagram(":2 :@ :3").hat(5).can_move


def test_nothing_is_jumped_or_landed_on():
    hat_reaches(2, ".  .  .2 .@ .  .* .")
    hat_reaches(2, ".  .  .G .@ .  .* .")


def test_a_diagonal_passes_between_pieces():
    hat_reaches(1, """
        .@ .2
        .3 .*
    """)  # fmt: skip


def test_a_diagonal_does_not_cut_a_corner():
    hat_reaches(1, """
        .  #  .
        .* .@ P
        .* .* .
    """)  # fmt: skip


def test_a_door_is_not_taken_diagonally():
    hat_reaches(1, """
        P  P  P
        .@ .* .
    """, P="b2")  # fmt: skip
    hat_reaches(1, """
        P  P@ P
        .  .* .
    """, P="b2")  # fmt: skip


def test_stairs_are_passageway():
    hat_reaches(6, """
        #  :2 #
        #  =* #
        .* .@ .*
    """)  # fmt: skip


def test_a_room_counts_as_a_step_and_needs_no_exact_roll():
    hat_reaches(2, "P  .* .  .@", P="b1")
    hat_reaches(3, "P* .  .  .@ .  .  .*", P="b1")
    hat_reaches(4, "P* .  .  .@ .  .  .  .*", P="b1")


def test_a_room_is_not_left_and_entered_again():
    hat_reaches(3, "P@ .  .  .* .", P="b1")


def test_a_bridge_is_a_square():
    hat_reaches(2, ":@ :  r* :  :", opened=["red"])
    hat_reaches(3, ":@ :  r  :* :", opened=["red"])


def test_a_secret_passage_is_one_step_either_way_and_optional():
    hat_reaches(3, ":@ g  :  :* :  #  :  :* g  :* :", opened=["green"])
    hat_reaches(3, ":  :* g  :* :  #  :  :* :  g  :@", opened=["green"])
    hat_reaches(3, ":@ g  :  :* :  #  :  :  g  :  :")


def test_a_piece_on_the_far_end_blocks_the_hop():
    hat_reaches(3, ":@ g  :  :* :  #  :  :  g2 :  :", opened=["green"])


def test_hopping_to_the_end_of_a_passageway_is_no_dead_end():
    hat_reaches(3, ".@ g  #  g  :* :  :", opened=["green"])
    hat_reaches(3, ":@ :  g* #  g* .  .", opened=["green"])


def test_a_classroom_is_no_shortcut():
    hat_reaches(4, ".@ .* P* .  .  .", P="b1 d1")


def test_a_piece_on_the_doorstep_blocks_both_ways():
    hat_reaches(2, "P  .G .@ .  .*", P="b1")
    assert not Diagram("P@ .2 .  .", P="b1").hat(2).can_move


def test_the_ghost_may_stop_at_a_bump_or_go_on():
    ghost_reaches(4, ":G :  :! :  :* :")
    ghost = Diagram(":G :  :2 :3 :  :").ghost(4)
    assert ghost.plan([], 4).args == ("e1", "2", "3")
    assert ghost.plan([2]).args == ("c1", "2")
    assert ghost.plan([3]).args == ("d1", "2", "3")


def test_a_route_bumps_nobody_else_if_it_can_help_it():
    ghost = Diagram("""
        .  .  .  .
        .G .2 .3 .
    """).ghost(3)  # fmt: skip
    assert ghost.plan([3]).args == ("c2", "3")
    assert ghost.plan([], 7).args == ("d2",)
    assert ghost.plan([2, 3], 7).args == ("d2", "2", "3")


def test_the_ghost_and_its_movers_hat_block_each_other():
    ghost_reaches(5, ":  :@ :* :  :G :  :*")


def test_the_ghost_enters_no_room_and_no_shut_passage():
    ghost_reaches(4, "L  :* :G :* r  :", L="b1")
    ghost_reaches(3, "T  :* :G :  r  :* :", T="b1", opened=["red"])


def test_the_protected_block_the_ghost():
    ghost_reaches(4, ":G :  :* :2 :  :", protected=2)


def test_the_protected_pass_through_the_ghost_but_do_not_stop_on_it():
    hat_reaches(4, ":@ :  :G :  :* :", protected=1)
    hat_reaches(6, ":@ :  :G :*", protected=1)
    hat_reaches(6, ":@ :* :G :2", protected=1)
    hat_reaches(2, ":@ :* :G :  :  :", protected=1)
    hat_reaches(3, "P@ .G .  .* .", P="b1", protected=1)


def test_the_trapdoor_is_a_dead_end_unless_you_accuse():
    diagram = Diagram("""
        #  #  T  #  #  #
        :@ :  :* :  :* :
    """, T="c2")  # fmt: skip
    diagram.check(diagram.hat(4))
    assert [diagram.hat(roll).reaches_trapdoor for roll in (2, 3, 4)] == [False, True, True]


def test_the_trapdoor_is_no_dead_end_for_the_ghost():
    ghost_reaches(4, """
        #  #  T  #  #  #
        :G :  :  :  :* :
    """, T="c2")  # fmt: skip
