// A knight, and two more steps.
static const int DX[] = {1, 2, 1, 2, 0, 3}, DY[] = {2, 1, 0, 3, 5, 3};

static void mark(int x, int y) {
    for (int i = 0; i < 6; i++)
        if (x >= DX[i] && y >= DY[i]) seen[g[x - DX[i]][y - DY[i]]] = stamp;
}
