"""The tools behind the MCP SDK's server."""

from contextlib import nullcontext
from importlib.metadata import version
from threading import Event
from typing import Any

import anyio
import anyio.to_thread
from mcp import MCPError, types
from mcp.server import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from starlette.requests import Request

from render.answers import Json
from research.warm_up import warm_up_steps
from server.mcp.arguments import input_schema, output_schema
from server.mcp.dispatch import Dispatcher, ToolResult
from server.mcp.idle import IdleTime
from server.mcp.prompts import INSTRUCTIONS, prompts_of
from server.mcp.registry import tools_of

_READ_ONLY = types.ToolAnnotations(read_only_hint=True, open_world_hint=False)


def build_server(dispatcher: Dispatcher, idle: IdleTime | None = None) -> Server[Any]:
    listing = types.ListToolsResult(
        tools=[
            types.Tool(
                name=tool.name,
                description=tool.description,
                input_schema=input_schema(tool.model),
                output_schema=output_schema(tool.output) if tool.output else None,
                annotations=_READ_ONLY,
            )
            for tool in tools_of(dispatcher.profile).values()
        ]
    )

    async def list_tools(
        context: ServerRequestContext[Any], params: types.PaginatedRequestParams | None
    ) -> types.ListToolsResult:
        return listing

    async def call_tool(
        context: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        with idle.paused() if idle else nullcontext():
            result = await _call(dispatcher, params.name, params.arguments or {}, context.request)
        return types.CallToolResult(
            content=[types.TextContent(text=result.text)],
            structured_content=result.structured,
            is_error=result.is_error,
        )

    prompts = prompts_of(dispatcher.profile)

    async def list_prompts(
        context: ServerRequestContext[Any], params: types.PaginatedRequestParams | None
    ) -> types.ListPromptsResult:
        return types.ListPromptsResult(prompts=[prompt.listed() for prompt in prompts.values()])

    async def get_prompt(
        context: ServerRequestContext[Any], params: types.GetPromptRequestParams
    ) -> types.GetPromptResult:
        if not (prompt := prompts.get(params.name)):
            raise MCPError(types.INVALID_PARAMS, f"使えるプロンプトは {', '.join(prompts)} です")
        if not (value := (params.arguments or {}).get(prompt.argument, "")).strip():
            raise MCPError(types.INVALID_PARAMS, f"{prompt.argument} に{prompt.asks_for}を渡してください")
        return prompt.filled(value)

    return Server(
        "houki-mirror",
        version=version("houki-mirror"),
        instructions=INSTRUCTIONS[dispatcher.profile],
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        on_list_prompts=list_prompts if prompts else None,
        on_get_prompt=get_prompt if prompts else None,
    )


async def _call(dispatcher: Dispatcher, name: str, arguments: Json, request: Request | None) -> ToolResult:
    """In a thread, with a connection of its own, so that a slow query holds up no other call.

    The thread is told to stop when the SDK cancels this task, or when an HTTP client hangs up.
    """
    cancelled = Event()
    async with anyio.create_task_group() as watchers:
        if request is not None:
            watchers.start_soon(_cancel_on_disconnect, request, cancelled)
        try:
            result = await anyio.to_thread.run_sync(
                dispatcher.call, name, arguments, cancelled, abandon_on_cancel=True
            )
        finally:
            cancelled.set()
            watchers.cancel_scope.cancel()
    return result


async def _cancel_on_disconnect(request: Request, cancelled: Event) -> None:
    """The server keeps no sessions, so nobody could come back for the answer."""
    while (await request.receive())["type"] != "http.disconnect":
        pass
    cancelled.set()


def serve_stdio(dispatcher: Dispatcher) -> None:
    """It warms up in the seconds that usually pass between the handshake and the first question."""

    async def serve() -> None:
        idle = IdleTime()
        server = build_server(dispatcher, idle)
        async with stdio_server() as (incoming, outgoing):
            with idle.spent_on(warm_up_steps()):
                await server.run(incoming, outgoing, server.create_initialization_options())

    anyio.run(serve)
