# Random rows within each column, in doubles.
import torch

x = torch.rand(3000, 3000, dtype=torch.float64)
index = torch.randint(3000, (3000, 3000))
out = torch.zeros(3000, 3000, dtype=torch.float64)
torch.gather(x, 0, index, out=out)
