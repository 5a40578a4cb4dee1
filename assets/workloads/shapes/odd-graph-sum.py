# Messages of an odd width, summed into the nodes of a graph.
import torch

messages = torch.rand(700001, 27)
index = torch.randint(90001, (700001, 1)).expand(-1, 27)
out = torch.zeros(90001, 27)
out.scatter_add_(0, index, messages)
