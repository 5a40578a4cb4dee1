import torch

src = torch.tensor([10, 20, 30, 50])
index = torch.tensor([2, 0, 2, 1])
out = torch.zeros(3, dtype=torch.long)
out.scatter_add_(0, index, src)
print(out)
