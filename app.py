"""Descent Lab: the pages, the routes that feed their charts, and the workers behind both."""

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import streamlit as st
import torch
from starlette.middleware import Middleware

from jobs.pool import shared_pool
from ui.server.announcement import announce
from ui.server.assets import asset_routes
from ui.server.gate import Gate
from ui.server.identity import TabHeader
from ui.server.index import index_routes
from ui.server.routes import routes
from ui.widgets.session import remember_server_loop
from ui.workspace.workspace import workspaces


@asynccontextmanager
async def workers(app: st.App) -> AsyncIterator[None]:
    torch.set_num_threads(1)  # the cores are for the workers
    remember_server_loop()
    workspaces()
    announce()
    gc.freeze()  # or each full collection would walk all of PyTorch's objects
    gc.enable()
    yield
    shared_pool().close()


app = st.App(
    Path(__file__).parent / "ui" / "shell.py",
    routes=[*routes(), *asset_routes(), *index_routes()],
    middleware=[Middleware(Gate), Middleware(TabHeader)],
    lifespan=workers,
)
