# A few scores from each position of each sequence.
import torch

x = torch.rand(64, 512, 1000)
index = torch.randint(1000, (64, 512, 40))
out = torch.zeros(64, 512, 40)
torch.gather(x, 2, index, out=out)
