from bot.ui.publishing.delivery import Delivery


def test_after_a_lost_request_it_takes_two_landings_to_be_sure():
    delivery = Delivery(failures=1, in_doubt=True)
    delivery.landed()
    assert delivery == Delivery(failures=2)
    delivery.landed()
    assert delivery == Delivery()
