# Sums within each row, in doubles.
import torch

src = torch.rand(3000, 3000, dtype=torch.float64)
index = torch.randint(3000, (3000, 3000))
out = torch.zeros(3000, 3000, dtype=torch.float64)
out.scatter_add_(1, index, src)
