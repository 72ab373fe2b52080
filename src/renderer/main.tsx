import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './app.tsx';
import { launch } from './host/launch.ts';
import { openPath } from './study/study-store.ts';
import './styles/index.css';

if (launch.open !== null) void openPath(launch.open);

const root = document.getElementById('root');
if (!root) throw new Error('The page has no root element');
createRoot(root).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
