# Random columns within each row, at sizes that nothing divides.
import torch

x = torch.rand(10007, 1013)
index = torch.randint(1013, (10007, 997))
out = torch.zeros(10007, 997)
torch.gather(x, 1, index, out=out)
