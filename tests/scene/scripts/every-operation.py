# One call of each kind that the other scripts lack, so that every formula and loop is tried.
import torch

x = torch.arange(10., 22.).view(3, 4)
cube = torch.arange(24).view(2, 3, 4)
i = torch.tensor([2, 0, 2])
rows = torch.tensor([[1., 2., 3., 4.], [5., 6., 7., 8.], [-1., -2., -3., -4.]])
keep = torch.tensor([True, False, True])

x.index_add(0, i, rows, alpha=2)
x.index_reduce(0, i, rows, 'amin', include_self=False)
x.index_reduce(0, i, rows, 'mean')
x.index_fill(1, torch.tensor([-1, 0]), float('-inf'))
x.scatter_reduce(0, i[:, None].expand(3, 4), rows, 'prod')
cube[0].scatter_reduce(0, i[:, None].expand(3, 4), -cube[1], 'mean', include_self=False)
x.index_put((i, i), torch.tensor([1., 2., 3.]), accumulate=True)
x.clone().put_(torch.tensor([[0, -1], [5, 5]]), rows[0], accumulate=True)
torch.take(cube, torch.tensor([[23, -7], [0, 13]]))
torch.take_along_dim(x, torch.tensor([[7, 1], [0, 11]]))
x.masked_fill(keep[:, None], 0.5)
x[0].masked_fill(keep[:, None], 0.5)
cube[:, i]
cube[:, :, i]
cube[1, i, 1:4:2]
cube[torch.tensor([1, 0, 1]), :, i]
cube[:, keep]
cube[:, keep, torch.tensor([3, 0])]
cube[None, :, -i]
cube[cube % 5 == 0]
y = x.clone()
y[i[:2], 1:3] = torch.tensor([[7.], [8.]])
y[keep] = rows[0]
y[:, 1] = rows[:, 0]
y[y > 15] = 0
torch.cat([x, rows[:1]])
torch.stack([i, i + 1], dim=1)
i.repeat(2, 2)
x.flip(1)
x.roll(1, 0)
x.t().reshape(2, 6)
i.repeat_interleave(2)
x.cumsum(1)
rows.argmax()
rows.sort(dim=0, descending=True)
(x > 18).nonzero()
x.split(2, dim=1)
