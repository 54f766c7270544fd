"""No sequence of actions leaves an offer that cannot be answered."""

from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgame.engine.offers import MAX_OFFERS, OfferKind, Offers, TooManyOffers
from cardgame.engine.table import Seat

verbs = st.sampled_from([*OfferKind, *OfferKind, "close", "step", "end of turn", "end"])


@given(st.lists(st.tuples(verbs, st.sampled_from(Seat)), min_size=20, max_size=60))
def test_a_standing_offer_can_always_be_answered_and_has_an_id_of_its_own(actions):
    offers, is_over, last_stepper = Offers(), False, None
    seen, this_turn = [], Counter()
    for verb, seat in actions:
        possible = {
            OfferKind.DRAW: not is_over,
            OfferKind.TAKEBACK: not is_over and last_stepper is seat,
            OfferKind.REMATCH: is_over,
        }
        before = offers.standing
        if possible.get(verb):
            with suppress(TooManyOffers):
                offers = offers.make(seat, verb)
        elif verb == "close":
            offers = offers.close()
        elif verb in ("step", "end of turn") and not is_over:
            offers, last_stepper = offers.after_step(seat, verb != "step"), seat
            this_turn = this_turn if verb == "step" else Counter()
        elif verb == "end" and not is_over:
            offers, is_over, this_turn = offers.after_end(), True, Counter()

        if offer := offers.standing:
            assert (offer.kind is OfferKind.REMATCH) == is_over
            assert offer.kind is not OfferKind.TAKEBACK or offer.by is last_stepper
            assert offers.is_open_to(offer.by.other, offer.kind)
            assert not offers.is_open_to(offer.by, offer.kind)
        if offer and offer != before:
            assert offer.id not in seen
            seen.append(offer.id)
            this_turn[offer.by] += 1
            assert this_turn[offer.by] <= MAX_OFFERS


def test_only_ones_own_offer_of_a_draw_outlasts_a_step():
    draw, takeback = (Offers().make(Seat.SOUTH, kind) for kind in list(OfferKind)[:2])
    assert draw.after_step(Seat.SOUTH, True).standing == draw.standing
    assert draw.after_step(Seat.NORTH, False).standing is None
    assert takeback.after_step(Seat.SOUTH, False).standing is None


def test_a_player_who_has_used_their_offers_gets_more_with_the_next_turn():
    offers = Offers()
    for _ in range(MAX_OFFERS):
        offers = offers.make(Seat.SOUTH, OfferKind.DRAW).close()
    with pytest.raises(TooManyOffers):
        offers.after_step(Seat.SOUTH, False).make(Seat.SOUTH, OfferKind.DRAW)
    assert offers.can_make(Seat.NORTH)
    assert offers.after_step(Seat.SOUTH, True).can_make(Seat.SOUTH)
