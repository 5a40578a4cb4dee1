# Random columns within each row of a transposed table.
import torch

x = torch.rand(3000, 3500).t()
index = torch.randint(3000, (3500, 3000))
out = torch.zeros(3500, 3000)
torch.gather(x, 1, index, out=out)
