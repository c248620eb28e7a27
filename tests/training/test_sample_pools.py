from tabql.training.sample_pools import SamplePools


def test_samples_move_between_pools_by_accuracy():
    pools = SamplePools(active=[0, 1, 2])
    is_trained = [pools.assign_sample(index, accuracy) for index, accuracy in enumerate((1.0, 0.8, 0.7))]
    assert is_trained == [False, False, True]
    assert [set(pools.get_batch(index, 2, review_steps=2, seed=0)) for index in range(2)] == [{2}, {1, 2}]
    assert pools.assign_sample(1, 0.5)
    assert (sorted(pools.active), pools.review, pools.solved) == ([1, 2], [], [0])
