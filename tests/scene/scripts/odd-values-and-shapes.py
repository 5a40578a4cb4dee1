# Values and shapes that are hard to fit on a stage.
import torch

odd = torch.tensor([[float('nan'), float('inf'), -float('inf')], [-123456.789, 1e-9, 3e20]])
odd.gather(1, torch.tensor([[2, 0], [0, 2]]))
long = torch.tensor([9223372036854775807, -9223372036854775807, 1234567])
long[torch.tensor([1, 0])]
truth = torch.tensor([[True, False], [False, False]])
truth.gather(0, torch.tensor([[1, 0]]))
torch.tensor(5).gather(0, torch.tensor(0))
torch.tensor(5).scatter(0, torch.tensor(0), 7).neg()
odd.gather(1, torch.zeros(2, 0, dtype=torch.long))
odd[torch.tensor([False, False])]
torch.zeros(0, 3).index_select(1, torch.tensor([2]))
deep = torch.arange(48).view(2, 2, 2, 2, 3)
deep.gather(1, 1 - deep[..., :2] % 2)
a_name_that_is_far_too_long_for_any_title_on_the_stage = torch.arange(6).view(2, 3)
a_name_that_is_far_too_long_for_any_title_on_the_stage.gather(
    0, torch.tensor([[1, 0, 1]]))
größe = torch.tensor([3, 1, 2])
größe[größe - 1]
sparse = torch.sparse_coo_tensor([[0, 1, 1], [2, 0, 2]], [3., 4., 5.], (2, 3))
sparse.to_dense()
for bad in (lambda: deep.gather(0, deep), lambda: deep[0, 0].gather(0, deep[0, 0]),
            lambda: torch.take(odd, torch.tensor([1, 60])), lambda: odd[[0, 1], [1, -9]],
            lambda: odd.gather(5, long), lambda: odd + long[:2], lambda: odd[7],
            lambda: odd.gather(0, odd), lambda: torch.zeros(0).gather(0, torch.tensor([0]))):
    try:
        bad()
    except (RuntimeError, IndexError):
        pass
